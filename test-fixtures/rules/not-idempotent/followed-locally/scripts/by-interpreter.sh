useradd "$NAME"
