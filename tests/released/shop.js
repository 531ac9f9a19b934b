const stock = { apples: 3, apricots: 0 };
const fruits = (typed) => Object.keys(stock).filter((name) => name.startsWith(typed));

export default {
  name: "shop",
  resources: [{
    uri: "shop://stock/{fruit}",
    name: "Stock of one fruit",
    mimeType: "text/plain",
    read({ fruit }, ctx) {
      if (!Object.hasOwn(stock, fruit)) throw new ctx.ToolError("not_found", `We sell no ${fruit}`);
      return String(stock[fruit]);
    },
    complete: { fruit: fruits },
  }],
  prompts: [{
    name: "reorder",
    description: "Draft an order",
    arguments: [{ name: "fruit", required: true }],
    get: ({ fruit }) => `Draft an order for more ${fruit}`,
    complete: { fruit: fruits },
  }],
};
