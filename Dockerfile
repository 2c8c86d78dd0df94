# docker build -t tickerbrief .
# docker run -d --restart unless-stopped -p 127.0.0.1:8750:8750 --user "$(id -u):$(id -g)" -v "$PWD:/workspace" tickerbrief
FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && install -d -o 1000 -g 1000 /workspace

USER 1000:1000
ENV TICKERBRIEF_HOME=/workspace HOME=/tmp HF_HOME=/workspace/data/huggingface
WORKDIR /workspace
ENTRYPOINT ["tickerbrief"]
EXPOSE 8750
CMD ["serve", "--host", "0.0.0.0"]
