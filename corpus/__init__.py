"""Files → documents → passages → token ids; languages; the durable store; the error types."""
