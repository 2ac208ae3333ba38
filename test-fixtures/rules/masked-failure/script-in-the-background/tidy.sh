appctl tidy
echo done
