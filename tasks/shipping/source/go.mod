module shipping

go 1.22
