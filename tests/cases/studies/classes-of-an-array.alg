// Each class has a route and a servico of its own; tipo[k] brings k customers, at k, 2k, ...
algoritmo caso
  parametro inteiro quantos[] = [1, 1];
  fonte tipo[tamanho(quantos)] { intervalo indice; limite quantos[indice]; atributo k = indice + 0 * relogio(); }
  centro a[3] { servidores infinito; servico 10 * indice para tipo[indice]; }
  centro b { servidores infinito; servico cliente.k para tipo; }
  centro c { servico 0; }
  rota tipo -> a[indice] -> b;
  rota b -> c para tipo[2];
  simule;
  para k de 1 ate 3 faca escreva(tipo[k].clientes, " ", tipo[k].resposta_media, " ", b.tipo[k].servico_medio); fimpara
  escreva(c.clientes);
fimalgoritmo

// run: -D quantos=1,7,3 -D quantos[2]=2
// prints: 1 11 1
// prints: 2 22 2
// prints: 3 33 3
// prints: 2
