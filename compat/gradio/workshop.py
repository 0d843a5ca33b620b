"""Greetings, a chat and a word count, none of which needs a model."""

import sys
from pathlib import Path

import gradio as gr


def greet(name, language, times, loud):
    if not name:
        raise gr.Error("A name is required")
    text = " ".join([f"{'Hola' if language == 'Spanish' else 'Hello'} {name}"] * times)
    return text.upper() if loud else text


def reverse(message, _history):
    words = message.split()[::-1]
    for count in range(len(words)):
        yield " ".join(words[: count + 1])


def count(path):
    words = Path(path).read_text().split()
    return [[word, words.count(word)] for word in sorted(set(words))]


with gr.Blocks(title="Workshop") as app:
    with gr.Tab("Greeting"):
        inputs = [
            gr.Textbox(label="Name"),
            gr.Dropdown(["English", "Spanish"], label="Language"),
            gr.Slider(1, 5, 1, step=1, label="Times"),
        ]
        with gr.Accordion("Advanced", open=False):
            inputs.append(gr.Checkbox(label="Loud"))
        gr.Button("Greet").click(greet, inputs, gr.Textbox(label="Result"))
    with gr.Tab("Chat"):
        gr.ChatInterface(reverse, textbox=gr.Textbox(placeholder="Say something"))
    with gr.Tab("Words"):
        document = gr.File(label="Document")
        document.upload(count, document, gr.Dataframe(headers=["Word", "Count"]))

app.launch(
    server_name="127.0.0.1",
    server_port=int(sys.argv[1]),
    share=False,
    ssr_mode=False,
    theme=gr.themes.Base(font=["sans-serif"], font_mono=["monospace"]),
)
