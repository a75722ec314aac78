module flags

go 1.22
