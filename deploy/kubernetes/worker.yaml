apiVersion: apps/v1
kind: Deployment
metadata:
  name: porthole-worker
spec:
  replicas: 2
  selector:
    matchLabels: { app: porthole-worker }
  template:
    metadata:
      labels: { app: porthole-worker }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '9464' }
    spec:
      # Otherwise the Service named porthole would set PORTHOLE_PORT to an address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: porthole
          image: porthole
          args: [worker]
          envFrom: [{ secretRef: { name: porthole } }]
          env: [{ name: PORTHOLE_METRICS_PORT, value: '9464' }]
          ports:
            - { name: metrics, containerPort: 9464 }
          resources:
            requests: { cpu: 250m, memory: 300Mi }
            limits: { memory: 768Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: scratch, mountPath: /data, subPath: data }
            - { name: scratch, mountPath: /tmp, subPath: tmp }
      volumes: [{ name: scratch, emptyDir: {} }]
