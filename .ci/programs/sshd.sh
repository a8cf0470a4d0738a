# shellcheck shell=bash
debian openssh-server
mkdir -p /run/sshd
