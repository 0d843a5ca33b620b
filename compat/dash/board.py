"""Sales by city, as a chart and an editable table."""

import sys

from dash import Dash, Input, Output, State, dash_table, dcc, html

ROWS = [{"city": city, "sales": 10 * len(city)} for city in ["Oslo", "Lima", "Nairobi", "Porto", "Quito", "Seoul"]]
COLUMNS = [{"id": "city", "name": "City"}, {"id": "sales", "name": "Sales"}]
app = Dash(title="Sales")
chart = [
    html.Label(["Cities", dcc.Dropdown([row["city"] for row in ROWS], ["Oslo"], multi=True, id="cities")]),
    dcc.RadioItems(["bar", "pie"], "bar", id="kind"),
    dcc.DatePickerSingle(date="2024-03-04", id="day"),
    dcc.Slider(0, 4, 1, value=1, id="factor"),
    html.P(id="summary"),
    dcc.Graph(id="graph"),
]
table = [
    dash_table.DataTable(ROWS, COLUMNS, id="table", editable=True, filter_action="native", page_size=4),
    html.Button("Export", id="export"),
    dcc.Download(id="download"),
]
app.layout = dcc.Tabs([dcc.Tab(chart, label="Chart"), dcc.Tab(table, label="Table")])


@app.callback(
    Output("graph", "figure"),
    Output("summary", "children"),
    Input("cities", "value"),
    Input("kind", "value"),
    Input("factor", "value"),
    Input("day", "date"),
)
def draw(cities, kind, factor, day):
    sales = [10 * len(city) * factor for city in cities]
    trace = {"type": kind, "x": cities, "y": sales, "labels": cities, "values": sales}
    return {"data": [trace]}, f"Total {sum(sales)} on {day}"


@app.callback(Output("download", "data"), Input("export", "n_clicks"), State("table", "data"), prevent_initial_call=True)
def export(_clicks, rows):
    return dcc.send_string("\n".join(f"{row['city']},{row['sales']}" for row in rows), "sales.csv")


app.run(host="127.0.0.1", port=int(sys.argv[1]), debug=False, dev_tools_disable_version_check=True)
