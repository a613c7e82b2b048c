// Customers who never leave are measured by the clock.
algoritmo caso
  medida volta;
  populacao p { tamanho 1; }
  centro c { servico 1; ao_sair { observe(volta, relogio()); } }
  rota p -> c -> c;
  defina aquecimento 2.5;
  defina tempo_de_simulacao 6.5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: volta * contagem 4 0
// expect: volta * media 4.5 0.001%
