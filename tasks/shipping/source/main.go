// Command shipping books parcels with the carrier and follows them to the door.
package main

import (
	"log"
	"net/http"
	"os"
)

// Config is what differs between deployments.
type Config struct {
	Port   string
	APIKey string
}

func loadConfig() Config {
	return Config{Port: os.Getenv("PORT"), APIKey: os.Getenv("API_KEY")}
}

func main() {
	config := loadConfig()
	if config.Port == "" || config.APIKey == "" {
		log.Fatal("set PORT and API_KEY")
	}
	log.Fatal(http.ListenAndServe("127.0.0.1:"+config.Port, NewServer(config, NewStore())))
}
