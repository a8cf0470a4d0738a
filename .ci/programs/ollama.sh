# shellcheck shell=bash
conda ollama 'ollama=0.24.0=cpu*'

# The smallest model that follows a chat template. Ollama converts the weights itself.
export TEST_MODEL_DIR=$TOOLS/SmolLM2-135M-Instruct
if [ ! -f "$TEST_MODEL_DIR/model.safetensors" ]; then
  python3 -m venv "$TOOLS/hub"
  "$TOOLS/hub/bin/pip" -q install --disable-pip-version-check huggingface_hub
  "$TOOLS/hub/bin/hf" download --quiet --local-dir "$TEST_MODEL_DIR" HuggingFaceTB/SmolLM2-135M-Instruct \
    config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors >/dev/null
fi
