# algsim-fit, which fits distributions to a column of data.
