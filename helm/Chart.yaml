apiVersion: v2
name: counterfoil
description: Counterfoil's gateway, consumer, listener and chaincode, on your Fabric, Kafka and PostgreSQL
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
