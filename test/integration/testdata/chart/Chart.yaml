apiVersion: v2
name: control-plane
version: 1.0.0
