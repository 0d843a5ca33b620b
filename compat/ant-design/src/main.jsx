import 'antd/dist/reset.css';
import * as Ant from 'antd';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const { App, Button, Form, Input, Layout, Space } = Ant;

/** @param {string[]} names */
const options = (names) => names.map((value) => ({ value, label: value }));
const CUSTOMERS = options(Array.from({ length: 300 }, (_, i) => `Customer ${100 + i}`));
const STATES = ['Open', 'Packed', 'Shipped'];
const REGIONS = [
  { value: 'Europe', label: 'Europe', children: options(['Lisbon', 'Oslo']) },
  { value: 'Asia', label: 'Asia', children: options(['Osaka', 'Pune']) },
];
const ORDERS = Array.from({ length: 42 }, (_, i) => ({
  key: `PO-${500 + i}`,
  customer: CUSTOMERS[i].value,
  state: STATES[i % 3],
  total: 20 + ((i * 37) % 400),
}));

/** @param {{ onSave(order: object): void }} props */
function OrderForm({ onSave }) {
  return (
    <Form id="order" labelCol={{ span: 6 }} onFinish={onSave} initialValues={{ total: 10 }}>
      <Form.Item name="key" label="Reference" rules={[{ required: true, message: 'Give a reference' }]}>
        <Input />
      </Form.Item>
      <Form.Item name="customer" label="Customer">
        <Ant.Select showSearch options={CUSTOMERS} />
      </Form.Item>
      <Form.Item name="depot" label="Depot">
        <Ant.Cascader options={REGIONS} />
      </Form.Item>
      <Form.Item name="due" label="Due">
        <Ant.DatePicker />
      </Form.Item>
      <Form.Item name="total" label="Total">
        <Ant.InputNumber min={0} />
      </Form.Item>
      <Form.Item name="urgent" label="Urgent">
        <Ant.Switch />
      </Form.Item>
      <Form.Item name="note" label="Note">
        <Input.TextArea autoSize showCount />
      </Form.Item>
    </Form>
  );
}

function Orders() {
  const { message } = App.useApp();
  const [orders, setOrders] = useState(ORDERS);
  const [adding, setAdding] = useState(false);
  const [shown, setShown] = useState(null);
  const save = (order) => {
    const summary = [order.depot?.at(-1), order.due?.format('D MMM'), order.urgent && 'urgent'].join(', ');
    setOrders([{ ...order, state: 'Open', summary }, ...orders]);
    setAdding(false);
    message.success('Order saved');
  };
  const actions = (order) => (
    <Space>
      <Ant.Dropdown menu={{ items: [{ key: 'details', label: 'Details' }], onClick: () => setShown(order) }}>
        <Button size="small">More</Button>
      </Ant.Dropdown>
      <Ant.Popconfirm title="Void this order?" onConfirm={() => setOrders(orders.filter((o) => o.key !== order.key))}>
        <Button size="small">Void</Button>
      </Ant.Popconfirm>
    </Space>
  );
  const columns = [
    { title: 'Order', dataIndex: 'key', fixed: 'left' },
    { title: 'Buyer', dataIndex: 'customer', ellipsis: true },
    {
      title: 'State',
      dataIndex: 'state',
      filters: STATES.map((value) => ({ value, text: value })),
      onFilter: (value, order) => order.state === value,
    },
    { title: 'Amount', dataIndex: 'total', sorter: (a, b) => a.total - b.total },
    { title: 'Actions', fixed: 'right', render: actions },
  ];
  return (
    <>
      <Button onClick={() => setAdding(true)}>New order</Button>
      <Ant.Table columns={columns} dataSource={orders} rowSelection={{}} scroll={{ x: 1300, y: 400 }} />
      <Ant.Modal
        title="Enter an order"
        open={adding}
        okText="Save"
        okButtonProps={{ htmlType: 'submit', form: 'order' }}
        onCancel={() => setAdding(false)}
      >
        <OrderForm onSave={save} />
      </Ant.Modal>
      <Ant.Drawer title="Order details" open={Boolean(shown)} onClose={() => setShown(null)}>
        <Ant.Descriptions items={[{ label: 'Delivery', children: shown?.summary }]} />
      </Ant.Drawer>
    </>
  );
}

const depots = [{ key: 'all', title: 'All depots', children: ['Lisbon', 'Oslo'].map((key) => ({ key, title: key })) }];
const tabs = [
  { key: 'orders', label: 'Orders', children: <Orders /> },
  { key: 'depots', label: 'Depots', children: <Ant.Tree checkable defaultExpandAll treeData={depots} /> },
];

createRoot(document.getElementById('app')).render(
  <App>
    <Layout style={{ minHeight: '100vh' }}>
      <Layout.Sider collapsible>
        <Ant.Menu theme="dark" mode="inline" items={[{ key: 'sales', label: 'Sales' }]} />
      </Layout.Sider>
      <Layout.Content style={{ padding: 16 }}>
        <Ant.Tabs items={tabs} />
      </Layout.Content>
    </Layout>
  </App>,
);
