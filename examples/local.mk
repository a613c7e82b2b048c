EXAMPLE_MODELS = \
	%D%/banco.alg \
	%D%/central-de-atendimento.alg \
	%D%/dimensiona.alg \
	%D%/estoque.alg \
	%D%/filosofos-impasse.alg \
	%D%/filosofos.alg \
	%D%/linha-de-producao.alg \
	%D%/pedido-e-resposta.alg \
	%D%/processador.alg \
	%D%/produtor-consumidor.alg \
	%D%/pronto-socorro.alg \
	%D%/saque.alg \
	%D%/servico-web.alg \
	%D%/servidor-central.alg \
	%D%/threads-e-prazos.alg

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = $(EXAMPLE_MODELS)

include %D%/estudo/local.mk
