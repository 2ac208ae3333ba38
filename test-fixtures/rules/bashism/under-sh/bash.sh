#!/bin/bash
[[ -d build ]]
