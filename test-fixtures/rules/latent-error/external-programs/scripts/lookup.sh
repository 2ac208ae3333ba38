echo "{\"name\": \"$1\"}"
