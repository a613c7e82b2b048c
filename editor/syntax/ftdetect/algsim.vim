autocmd BufRead,BufNewFile *.alg set filetype=algsim
