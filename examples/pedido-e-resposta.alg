// Servidor que responde por mensagens
// Cada usuário manda o seu número e espera a resposta no seu próprio canal.
algoritmo pedido_e_resposta
  constante usuarios = 8;
  canal pedidos: inteiro;
  canal resposta[usuarios]: logico;
  medida demora;

  processo servidor()
    enquanto verdadeiro faca
      inteiro quem <- receba(pedidos);
      espere(exponencial(1));
      envie(resposta[quem], verdadeiro);
    fimenquanto
  fimprocesso

  processo usuario(inteiro i)
    enquanto verdadeiro faca
      espere(exponencial(10));
      real desde <- relogio();
      envie(pedidos, i);
      se receba(resposta[i]) entao observe(demora, relogio() - desde); fimse
    fimenquanto
  fimprocesso

  defina unidade "s";
  defina tempo_de_simulacao 1e6;
  ative servidor();
  para i de 1 ate usuarios faca ative usuario(i); fimpara
  simule;
  imprimeRelatorio();
fimalgoritmo
