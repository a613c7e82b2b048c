// Four hold one server for a minute each; two begin within the target.
algoritmo caso
  centro c { meta_de_espera 1; ao_sair { escreva(relogio()); } }
  processo p()
    requisite(c); espere(1); libere(c);
  fimprocesso
  para i de 1 ate 4 faca ative p(); fimpara
  simule;
  escreva(c.nivel_de_servico);
fimalgoritmo

// prints: 1
// prints: 2
// prints: 3
// prints: 4
// prints: 0.5
