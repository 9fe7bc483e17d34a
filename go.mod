module life

go 1.26
