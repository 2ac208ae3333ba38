useradd folder
