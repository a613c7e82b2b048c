libalgsim_a_SOURCES += \
	%D%/bulk.h \
	%D%/bulk_avx2.c \
	%D%/bulk_avx512.c \
	%D%/bulk_body.h \
	%D%/bulk_sse2.c \
	%D%/draws.c \
	%D%/draws.h \
	%D%/expression.c \
	%D%/expression.h \
	%D%/law.c \
	%D%/law.h \
	%D%/simd.c \
	%D%/simd.h \
	%D%/stream.c \
	%D%/stream.h \
	%D%/vector.h
