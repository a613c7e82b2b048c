libalgsim_a_SOURCES += \
	%D%/calendar.c \
	%D%/calendar.h \
	%D%/cell.c \
	%D%/cell.h \
	%D%/column.c \
	%D%/column.h \
	%D%/header.c \
	%D%/header.h \
	%D%/labels.c \
	%D%/labels.h \
	%D%/layout.c \
	%D%/layout.h \
	%D%/names.c \
	%D%/names.h \
	%D%/numbers.c \
	%D%/reading.c \
	%D%/rows.c \
	%D%/rows.h \
	%D%/summaries.c \
	%D%/summaries.h \
	%D%/table.c \
	%D%/table.h \
	%D%/times.c \
	%D%/times.h \
	%D%/timing.c \
	%D%/values.c \
	%D%/values.h
