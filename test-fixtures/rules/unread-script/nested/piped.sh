useradd piped
