Object.assign(self, { word: 'imported' });
