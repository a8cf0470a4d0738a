# shellcheck shell=bash
conda kubernetes kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16
