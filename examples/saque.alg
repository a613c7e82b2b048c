// Saque que espera por saldo
// aguarde só deixa o processo seguir enquanto a condição vale, e o mais antigo vai primeiro.
algoritmo saque
  inteiro saldo;

  processo retirada(texto nome, inteiro valor)
    se aguarde(saldo >= valor, 25) entao
      saldo <- saldo - valor;
      escreva("dia ", relogio(), ": ", nome, " saca ", valor, " e restam ", saldo);
    senao
      escreva("dia ", relogio(), ": ", nome, " desiste de sacar ", valor);
    fimse
  fimprocesso

  processo salario()
    para semana de 1 ate 4 faca
      espere(7);
      saldo <- saldo + 100;
    fimpara
  fimprocesso

  defina unidade "dia";
  ative retirada("aluguel", 150);
  ative retirada("mercado", 120);
  ative retirada("viagem", 500);
  ative salario();
  simule;
fimalgoritmo
