export function seed() {
  const conversations = [
    ['Refund for a cracked teapot', 'Mira Castell', 'Gold', 'It arrived in three pieces.'],
    ['Cannot reset my password', 'Tomas Brandt', 'Free', 'The reset link leads nowhere.'],
    ['Invoice has the wrong address', 'Yuki Harada', 'Silver', 'We moved office in spring.'],
    ['Request for a bulk discount', 'Omar Haddad', 'Gold', 'We need two hundred units.'],
  ];
  return {
    conversations: conversations.map(([subject, customer, plan, text], index) => ({
      id: index + 1,
      subject,
      customer,
      plan,
      status: 'Open',
      assignee: 'Nobody',
      messages: [{ id: 1, author: customer, text }],
    })),
  };
}
