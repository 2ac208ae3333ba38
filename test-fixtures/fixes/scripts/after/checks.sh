./probe
if [ $? -ne 0 ]; then ./repair || exit 1; fi
./start || exit 1
echo started
