{{ toYaml .Values.deployment }}
