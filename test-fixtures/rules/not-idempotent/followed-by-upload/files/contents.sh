useradd contents
