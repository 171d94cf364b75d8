apiVersion: apps/v1
kind: Deployment
metadata:
  name: porthole-api
spec:
  replicas: 2
  selector:
    matchLabels: { app: porthole-api }
  template:
    metadata:
      labels: { app: porthole-api }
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
          args: [serve, --no-worker]
          envFrom: [{ secretRef: { name: porthole } }]
          env: [{ name: PORTHOLE_METRICS_PORT, value: '9464' }]
          ports:
            - { name: http, containerPort: 4300 }
            - { name: metrics, containerPort: 9464 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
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
---
apiVersion: v1
kind: Service
metadata:
  name: porthole
spec:
  selector: { app: porthole-api }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: porthole
spec:
  tls: [{ hosts: [my.example.com], secretName: porthole-tls }]
  rules:
    - host: my.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: porthole, port: { name: http } }
