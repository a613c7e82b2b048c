EXAMPLE_MODELS = \
	%D%/banco.alg \
	%D%/buffer-atomico.alg \
	%D%/buffer-ator.alg \
	%D%/buffer-monitor.alg \
	%D%/central-de-atendimento.alg \
	%D%/central-por-habilidades.alg \
	%D%/dimensiona.alg \
	%D%/drive-in.alg \
	%D%/estoque.alg \
	%D%/filosofos-impasse.alg \
	%D%/filosofos.alg \
	%D%/forno-e-montagem.alg \
	%D%/leitores-e-escritores.alg \
	%D%/linha-de-producao.alg \
	%D%/oficina.alg \
	%D%/pedido-e-resposta.alg \
	%D%/processador.alg \
	%D%/produtor-consumidor.alg \
	%D%/pronto-socorro.alg \
	%D%/saque.alg \
	%D%/servico-web.alg \
	%D%/servidor-central.alg \
	%D%/threads-e-prazos.alg \
	%D%/transferencias.alg \
	%D%/travas.alg

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = $(EXAMPLE_MODELS) $(wildcard $(srcdir)/%D%/*.md)

include %D%/estudo/local.mk
include %D%/escala/local.mk
