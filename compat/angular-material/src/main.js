import 'zone.js';
import '@angular/compiler';
import '../node_modules/@angular/material/prebuilt-themes/azure-blue.css';
import { DragDropModule, moveItemInArray } from '@angular/cdk/drag-drop';
import { ScrollingModule } from '@angular/cdk/scrolling';
import { DatePipe } from '@angular/common';
import { Component, inject, provideZoneChangeDetection, ViewChild } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { MatAutocompleteModule } from '@angular/material/autocomplete';
import { MatButtonModule } from '@angular/material/button';
import { MatCheckboxModule } from '@angular/material/checkbox';
import { provideNativeDateAdapter } from '@angular/material/core';
import { MatDatepickerModule } from '@angular/material/datepicker';
import { MatDialog, MatDialogModule } from '@angular/material/dialog';
import { MatInputModule } from '@angular/material/input';
import { MatMenuModule } from '@angular/material/menu';
import { MatPaginator } from '@angular/material/paginator';
import { MatSelectModule } from '@angular/material/select';
import { MatSnackBar } from '@angular/material/snack-bar';
import { MatSort, MatSortModule } from '@angular/material/sort';
import { MatTableDataSource, MatTableModule } from '@angular/material/table';
import { MatTabsModule } from '@angular/material/tabs';
import { MatTooltipModule } from '@angular/material/tooltip';
import { bootstrapApplication } from '@angular/platform-browser';
import template from './desk.html';

const QUEUES = ['Billing', 'Network', 'Printers'];

class HelpDesk {
  dialogs = inject(MatDialog);
  snackBar = inject(MatSnackBar);
  queues = [...QUEUES];
  agents = ['Ada', 'Grace', 'Greta', 'Linus'];
  log = Array.from({ length: 2000 }, (_, i) => `Event ${i}`);
  draft = {};
  tickets = new MatTableDataSource(
    Array.from({ length: 27 }, (_, i) => ({ subject: `Ticket ${10 + i}`, queue: QUEUES[i % 3] })),
  );

  ngAfterViewInit() {
    Object.assign(this.tickets, { sort: this.sort, paginator: this.paginator });
  }

  /** @param {{ valid: boolean }} form */
  save(form) {
    if (!form.valid) return;
    this.tickets.data = [this.draft, ...this.tickets.data];
    this.draft = {};
    this.dialogs.closeAll();
    this.snackBar.open('Ticket saved', 'Dismiss', { duration: 3000 });
  }

  /** @param {object} ticket */
  resolve(ticket) {
    this.tickets.data = this.tickets.data.filter((other) => other !== ticket);
  }

  /** @param {{ previousIndex: number, currentIndex: number }} drop */
  reorder(drop) {
    moveItemInArray(this.queues, drop.previousIndex, drop.currentIndex);
  }
}

// Decorators are called by hand, so that the source needs no compiler.
ViewChild(MatSort)(HelpDesk.prototype, 'sort');
ViewChild(MatPaginator)(HelpDesk.prototype, 'paginator');
Component({
  selector: 'help-desk',
  template,
  imports: [
    [DatePipe, DragDropModule, FormsModule, MatAutocompleteModule, MatButtonModule, MatCheckboxModule],
    [MatDatepickerModule, MatDialogModule, MatInputModule, MatMenuModule, MatPaginator, MatSelectModule],
    [MatSortModule, MatTableModule, MatTabsModule, MatTooltipModule, ScrollingModule],
  ].flat(),
})(HelpDesk);

bootstrapApplication(HelpDesk, { providers: [provideZoneChangeDetection(), provideNativeDateAdapter()] });
