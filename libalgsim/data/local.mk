libalgsim_a_SOURCES += \
	%D%/cell.c \
	%D%/cell.h \
	%D%/column.c \
	%D%/column.h \
	%D%/header.c \
	%D%/header.h \
	%D%/numbers.c \
	%D%/rows.c \
	%D%/rows.h \
	%D%/table.c \
	%D%/table.h
