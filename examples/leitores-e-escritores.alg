// Leitores e escritores
// Muitos leem juntos, e quem escreve fica só. Um escritor à espera barra os novos leitores, e os
// leitores à espera entram todos antes do próximo escritor: ninguém fica para trás.
algoritmo leitores_e_escritores
  fonte leituras { taxa 2; }
  fonte escritas { taxa 0.1; }

  monitor acesso
    inteiro lendo;
    logico escrevendo;
    condicao pode_ler, pode_escrever;

    procedimento abre_leitura()
      se escrevendo ou pode_escrever.na_fila > 0 entao aguarde(pode_ler); fimse
      lendo <- lendo + 1;
      sinalize(pode_ler);   // cada leitor chama o seguinte
    fimprocedimento

    procedimento fecha_leitura()
      lendo <- lendo - 1;
      se lendo = 0 entao sinalize(pode_escrever); fimse
    fimprocedimento

    procedimento abre_escrita()
      se escrevendo ou lendo > 0 entao aguarde(pode_escrever); fimse
      escrevendo <- verdadeiro;
    fimprocedimento

    procedimento fecha_escrita()
      escrevendo <- falso;
      se pode_ler.na_fila > 0 entao sinalize(pode_ler); senao sinalize(pode_escrever); fimse
    fimprocedimento
  fimmonitor

  processo leitor()
    acesso.abre_leitura();
    espere(exponencial(1));
    acesso.fecha_leitura();
  fimprocesso

  processo escritor()
    acesso.abre_escrita();
    espere(exponencial(2));
    acesso.fecha_escrita();
  fimprocesso

  rota leituras -> leitor;
  rota escritas -> escritor;
  defina tempo_de_simulacao 1e5;
  defina unidade "ms";
  simule;
  escreva("Uma leitura espera ", leituras.espera_media:0:2, " ms, e uma escrita ",
          escritas.espera_media:0:2, " ms");
fimalgoritmo
