window.order.push(document.currentScript.id);
