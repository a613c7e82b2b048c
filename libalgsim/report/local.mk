libalgsim_a_SOURCES += \
	%D%/decimal.c \
	%D%/decimal.h \
	%D%/figures.c \
	%D%/figures.h \
	%D%/metrics.c \
	%D%/metrics.h \
	%D%/narrative.c \
	%D%/narrative.h \
	%D%/page.c \
	%D%/page.h \
	%D%/pictures.h \
	%D%/quoting.c \
	%D%/quoting.h \
	%D%/records.c \
	%D%/records.h \
	%D%/report.c \
	%D%/report.h \
	%D%/survey.c \
	%D%/survey.h \
	%D%/sweep_table.c \
	%D%/sweep_table.h \
	%D%/trace.c \
	%D%/trace.h \
	%D%/wording.c \
	%D%/wording.h
