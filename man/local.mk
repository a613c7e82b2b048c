dist_man_MANS = %D%/algsim-editor.1
