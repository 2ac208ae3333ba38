useradd earlier
