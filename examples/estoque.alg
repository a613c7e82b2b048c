// Estoque com política (s, S)
// Quando a posição cai abaixo de s, encomenda-se o que falta para S. Qual par custa menos?
//   ./estoque --sweep s=10,20,30 --sweep S=50,70,90
algoritmo estoque
  parametro inteiro s = 20;
  parametro inteiro S = 60;
  inteiro nivel <- S, encomendado;

  medida guardado no_tempo;
  medida em_falta no_tempo;
  medida encomenda;
  resultado custo_diario = 0.1 * guardado.media + 2 * em_falta.media + 30 * encomenda.contagem / 365;

  procedimento mude(inteiro quanto)
    nivel <- nivel + quanto;
    observe(guardado, maximo(nivel, 0));
    observe(em_falta, maximo(-nivel, 0));
  fimprocedimento

  processo demanda()
    mude(0);
    enquanto verdadeiro faca
      espere(exponencial(0.5));
      mude(-inteiro_aleatorio(1, 4));
    fimenquanto
  fimprocesso

  processo entrega(inteiro quanto)
    espere(uniforme(2, 5));
    encomendado <- encomendado - quanto;
    mude(quanto);
  fimprocesso

  processo compras()
    enquanto verdadeiro faca
      aguarde(nivel + encomendado < s);
      inteiro quanto <- S - nivel - encomendado;
      encomendado <- encomendado + quanto;
      observe(encomenda, quanto);
      ative entrega(quanto);
    fimenquanto
  fimprocesso

  defina unidade "dia";
  defina tempo_de_simulacao 365;
  defina replicacoes 200;
  ative demanda();
  ative compras();
  simule;
  imprimeRelatorio();
fimalgoritmo
