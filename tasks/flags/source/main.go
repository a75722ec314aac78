// Command flags keeps feature flags and decides who sees what.
package main

import (
	"log"
	"net/http"
	"os"
)

func main() {
	callers, err := parseTokens(os.Getenv("TOKENS"))
	if err != nil {
		log.Fatal(err)
	}
	handler := NewServer(NewStore(), callers, log.Default())
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), handler))
}
