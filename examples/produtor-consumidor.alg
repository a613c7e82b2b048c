// Produtores e consumidores
// O canal limitado segura os produtores quando os consumidores se atrasam.
algoritmo produtor_consumidor
  parametro lugares = 4;
  canal esteira: real capacidade lugares;   // cada item leva a hora em que ficou pronto
  medida idade;
  medida parado;

  processo produtor()
    enquanto verdadeiro faca
      espere(exponencial(3));
      real pronto <- relogio();
      envie(esteira, pronto);
      observe(parado, relogio() - pronto);
    fimenquanto
  fimprocesso

  processo consumidor()
    enquanto verdadeiro faca
      real pronto <- receba(esteira);
      observe(idade, relogio() - pronto);
      espere(exponencial(1.8));
    fimenquanto
  fimprocesso

  defina tempo_de_simulacao 1e6;
  para i de 1 ate 3 faca ative produtor(); fimpara
  para i de 1 ate 2 faca ative consumidor(); fimpara
  simule;
  imprimeRelatorio();
fimalgoritmo
