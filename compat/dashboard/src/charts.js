import Chart from 'chart.js/auto';
import * as echarts from 'echarts';

const DAYS = ['Monday', 'Tuesday', 'Friday'];

/** @param {string} text */
const report = (text) => (document.getElementById('picked').value = `Picked ${text}`);

/** @param {HTMLCanvasElement} canvas */
export function drawBars(canvas) {
  new Chart(canvas, {
    type: 'bar',
    data: { labels: DAYS, datasets: [{ label: 'Points', data: [3, 8, 5] }] },
    options: { maintainAspectRatio: false, onClick: (_, [bar]) => report(DAYS[bar?.index]) },
  });
}

/** @param {HTMLElement} box */
export function drawLine(box) {
  echarts.init(box).setOption({
    tooltip: { trigger: 'axis', formatter: '{c} points left' },
    xAxis: { data: DAYS },
    yAxis: {},
    series: [{ type: 'line', data: [40, 27, 6], areaStyle: {} }],
  });
}

/** @param {HTMLElement} box */
export function drawRing(box) {
  const chart = echarts.init(box, null, { renderer: 'svg' });
  const data = [
    { name: 'Features', value: 6 },
    { name: 'Faults', value: 3 },
    { name: 'Chores', value: 1 },
  ];
  chart.setOption({
    legend: {},
    series: [{ type: 'pie', radius: ['30%', '60%'], label: { formatter: '{d}%' }, data }],
  });
  chart.on('click', ({ name }) => report(name));
}
