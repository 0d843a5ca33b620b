// Text in legacy encodings, and pages made of it. In a string of bytes, each character stands for one.
window.SAMPLES = {
  'Shift_JIS': ['変更を保存しました。ありがとうございます', '95cf8d5882f095db91b682b582dc82b582bd814282a082e882aa82c682a482b282b482a282dc82b7'],
  'GBK': ['您的更改已经保存，感谢您使用我们的服务', 'c4fab5c4b8fcb8c4d2d1beadb1a3b4e6a3acb8d0d0bbc4facab9d3c3ced2c3c7b5c4b7fecef1'],
  'Big5': ['您的變更已經儲存，感謝您使用我們的服務', 'b17aaabac5dca7f3a477b867c078a673a141b750c1c2b17aa8cfa5cea7daadccaabaaa41b0c8'],
  'EUC-KR': ['변경 사항이 저장되었습니다. 감사합니다', 'baafb0e620bbe7c7d7c0cc20c0fac0e5b5c7befabdc0b4cfb4d92e20b0a8bbe7c7d5b4cfb4d9'],
  'EUC-JP': ['変更を保存しました。ありがとうございます', 'cad1b9b9a4f2caddc2b8a4b7a4dea4b7a4bfa1a3a4a2a4eaa4aca4c8a4a6a4b4a4b6a4a4a4dea4b9'],
  'windows-1251': ['Ваши изменения сохранены, благодарим вас', 'c2e0f8e820e8e7ece5ede5ede8ff20f1eef5f0e0ede5edfb2c20e1ebe0e3eee4e0f0e8ec20e2e0f1'],
  'windows-1256': ['تم حفظ التغييرات بنجاح، شكرا لكم', 'cae320cdddd920c7e1cadbededd1c7ca20c8e4ccc7cda120d4dfd1c720e1dfe3'],
  'windows-1252': ['Les modifications ont été enregistrées à Genève', '4c6573206d6f64696669636174696f6e73206f6e7420e974e920656e72656769737472e9657320e02047656ee87665'],
};

window.hex = (bytes) => Array.from(bytes, (byte) => byte.charCodeAt().toString(16).padStart(2, '0')).join('');
window.bytesOf = (encoding) => window.SAMPLES[encoding][1].replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
window.served = (type, bytes) => `/bytes/${type}?${window.hex(bytes)}`;

/** The window of a frame that has loaded the bytes. */
window.framed = async (bytes, type = 'text/html') => {
  const frame = Object.assign(document.createElement('iframe'), { src: window.served(type, bytes) });
  await window.next(document.body.appendChild(frame), 'load');
  return frame.contentWindow;
};

/** The same in a tab, which has no parent to take an encoding from. */
window.opened = async (bytes, type = 'text/html') => {
  const tab = open(window.served(type, bytes));
  while (!tab.location.pathname.startsWith('/bytes') || tab.document.readyState !== 'complete') await window.delay(20);
  const seen = [tab.document.characterSet, tab.document.body.textContent];
  tab.close();
  return seen;
};
