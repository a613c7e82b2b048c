// Central de atendimento com especialistas e polivalentes
// O polivalente é mais lento, mas vai para onde a espera é maior. Quantos bastam?
//   ./central-por-habilidades --sweep polivalentes=1,2,3,4
algoritmo central
  parametro polivalentes = 2;

  fonte compras { taxa 1.0; }
  fonte duvidas { taxa 0.6; }

  centro vendas {
    servico exponencial(4); servico exponencial(5) com geral;
    paciencia exponencial(3); meta_de_espera 0.5;
  }
  centro suporte {
    servico lognormal(6, 4); servico lognormal(8, 5) com geral;
    paciencia exponencial(8); meta_de_espera 1;
  }

  equipe vendedores { servidores 4; atende vendas; }
  equipe tecnicos { servidores 4; atende suporte; }
  equipe geral { servidores polivalentes; atende vendas, suporte; escolhe mais_antigo; }

  rota compras -> vendas;
  rota duvidas -> suporte;

  defina unidade "min";
  defina tempo_de_simulacao 600;
  defina replicacoes 200;
  simule;
  imprimeRelatorio();
fimalgoritmo
