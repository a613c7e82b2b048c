// Arrivals at 1, 2 and 3 need 10 each. Two more servers open at 5, so the waits are 0, 3 and 2.
algoritmo caso
  inteiro abertos <- 1;
  modelo m {"D", "D", abertos};
  processo gerente() espere(5); abertos <- 3; fimprocesso
  defina tempo_entre_chegadas 1;
  defina tempo_de_servico 10;
  defina total_de_clientes 3;
  ative gerente();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: m * espera_media 1.6666667 0.001%
