"""An expense log that lives as long as the session."""

import datetime

import pandas as pd
import streamlit as st

st.set_page_config(page_title="Expenses")
rows = st.session_state.setdefault("rows", [{"What": "Train", "Kind": "Travel", "Amount": 40}])


@st.dialog("Clear the log?")
def confirm_clear():
    if st.button("Yes, clear"):
        rows.clear()
        st.rerun()


with st.sidebar:
    budget = st.slider("Budget", 0, 500, 200, 50)
    currency = st.radio("Currency", ["EUR", "GBP"])
    charted = st.toggle("Show chart")

st.title("Expenses")
entry, report = st.tabs(["Entry", "Report"])
with entry, st.form("expense"):
    what = st.text_input("What")
    kind = st.selectbox("Kind", ["Travel", "Meals", "Books"])
    amount = st.number_input("Amount", 0, 1000)
    day = st.date_input("Day", datetime.date(2024, 3, 4))
    people = st.multiselect("People", ["Ada", "Grace", "Linus"])
    if st.form_submit_button("Add"):
        if what:
            rows.append({"What": what, "Kind": kind, "Amount": amount})
            st.toast(f"Added for {', '.join(people)} on {day}")
        else:
            st.error("Say what it was")

with report:
    frame = pd.DataFrame(rows, columns=["What", "Kind", "Amount"])
    st.metric("Left", f"{budget - frame.Amount.sum()} {currency}")
    st.table(frame)
    st.dataframe(frame)
    if charted:
        st.bar_chart(frame, x="Kind", y="Amount", y_label="Money spent")
    with st.expander("Receipts"):
        if receipt := st.file_uploader("Receipt"):
            st.code(receipt.read().decode())
    st.download_button("Export", frame.to_csv(index=False), "expenses.csv")
    if st.button("Clear log"):
        confirm_clear()
