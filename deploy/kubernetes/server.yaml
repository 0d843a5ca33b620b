apiVersion: apps/v1
kind: Deployment
metadata:
  name: surefoot-server
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: surefoot, app.kubernetes.io/component: server }
  template:
    metadata:
      labels: { app.kubernetes.io/name: surefoot, app.kubernetes.io/component: server }
    spec:
      automountServiceAccountToken: false
      # Variables made for the service would be taken for settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: data, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
      containers:
        - name: server
          image: surefoot
          envFrom:
            - secretRef: { name: surefoot }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/surefoot }
            - { name: tmp, mountPath: /tmp }
          args: [serve, --listen, "0.0.0.0:8700", --workers, "0"]
          ports:
            - { name: http, containerPort: 8700 }
          # The first start of a release may migrate the database.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: surefoot
spec:
  selector: { app.kubernetes.io/name: surefoot, app.kubernetes.io/component: server }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: surefoot-server
spec:
  minAvailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: surefoot, app.kubernetes.io/component: server }
