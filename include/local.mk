include_HEADERS = %D%/algsim.h
pkginclude_HEADERS = %D%/algsim/model.h %D%/algsim/optimise.h %D%/algsim/process.h \
	%D%/algsim/program.h %D%/algsim/runtime.h %D%/algsim/tables.h %D%/algsim/types.h
