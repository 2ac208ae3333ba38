useradd moved
