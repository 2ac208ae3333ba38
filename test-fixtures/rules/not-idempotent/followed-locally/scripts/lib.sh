add() { useradd "$1"; }
