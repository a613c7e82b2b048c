// Serviço web com threads e prazos
// O pedido segura uma thread enquanto consulta o banco. Se a consulta passa do prazo, ele responde
// com erro e solta a thread, mas o banco continua trabalhando.
algoritmo threads_e_prazos
  parametro threads = 12;
  parametro prazo = 150;

  fonte pedidos { taxa 0.1; }
  centro reserva { servidores threads; capacidade threads + 50; paciencia 200; }
  centro cpu { servidores 2; servico exponencial(6); disciplina PS; }
  centro banco { servidores 4; servico lognormal(30, 35); }
  medida estourou;                       // 1 quando passou do prazo, senão 0

  processo consulta()
    visite(banco);
  fimprocesso

  processo atende()
    se nao requisite(reserva) entao retorne; fimse
    visite(cpu);
    logico a_tempo <- junte(ative consulta(), prazo);
    observe(estourou, escolha(a_tempo, 0, 1));
    se a_tempo entao visite(cpu); fimse
    libere(reserva);
  fimprocesso

  rota pedidos -> atende;

  defina unidade "ms";
  defina aquecimento 5000;
  defina tempo_de_simulacao 300000;
  defina replicacoes 10;
  simule;
  imprimeRelatorio();
fimalgoritmo
