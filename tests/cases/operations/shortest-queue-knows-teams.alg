// Nobody joins a member whose team is off shift, or has every server under repair.
algoritmo caso
  fonte f { instantes [2, 3, 4, 5, 105]; }
  centro c[3] { servico 200; }
  equipe tarde { servidores por_periodo([100, infinito], [0, 1]); atende c[1]; }
  equipe parada { falhas 1; reparo infinito; atende c[2]; }
  equipe firme { atende c[3]; }
  rota f -> menor_fila(c);
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c[1] * clientes 1 0
// expect: c[2] * clientes 0 0
// expect: c[3] * clientes 4 0
