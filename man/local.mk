dist_man_MANS = %D%/algsim-editor.1 %D%/algsim-fit.1 %D%/algsimc.1

dist_man_MANS += %D%/algsim.7 %D%/libalgsim.3
